"""Slash commands and buttons, one topic a file."""

from cogs.attacking import Attacking
from cogs.calling import Calling
from cogs.characters import Characters
from cogs.conditions import Conditions
from cogs.criticals import Criticals
from cogs.destiny import Destiny
from cogs.encounters import Encounters
from cogs.force import Force
from cogs.forms import Forms
from cogs.gear import Gear
from cogs.guide import Guide
from cogs.harming import Harming
from cogs.hazards import Hazards
from cogs.history import History
from cogs.hitting import Hitting
from cogs.library import Library
from cogs.odds import Odds
from cogs.pages import Pages
from cogs.privacy import Privacy
from cogs.recovering import Recovering
from cogs.rerolling import Rerolling
from cogs.retrying import Retrying
from cogs.rolling import Rolling
from cogs.sessions import Sessions
from cogs.stage import Stage
from cogs.status import Status
from cogs.tables import Tables
from cogs.turns import Turns
from cogs.vehicles import Vehicles
from cogs.volleys import Volleys

COGS = (
    Attacking,
    Calling,
    Characters,
    Conditions,
    Criticals,
    Destiny,
    Encounters,
    Force,
    Forms,
    Gear,
    Guide,
    Harming,
    Hazards,
    History,
    Hitting,
    Library,
    Odds,
    Pages,
    Privacy,
    Recovering,
    Retrying,
    Rerolling,
    Rolling,
    Sessions,
    Stage,
    Status,
    Tables,
    Turns,
    Vehicles,
    Volleys,
)
