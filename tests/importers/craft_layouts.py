"""Two invented craft, one for each game, in the layouts that books, wikis and GMs give them."""

# Each is the Skua: silhouette 4, speed 3, handling -1, defense 2 fore and 1 aft, armor 3, hull 20 and strain 14,
# with a turret whose damage is 6, whose critical rating is 3, and which has close range and Linked 1.
_PROFILE = "Fire Arc All; Damage 6; Critical 3; Range [Close]; Linked 1"
_GUN = f"Dorsal turret-mounted twin laser cannon ({_PROFILE})."
_NUMBERS = "Skua\nSilhouette 4, Speed 3, Handling -1, Defense 2/1, Armor 3, Hull Trauma 20, System Strain 14\n"
_COLUMN = [
    *("Skua", "Silhouette", "4", "Speed", "3", "Handling", "\N{EN DASH}1", "Def: Fore/Port/Starboard/Aft", "2/-/-/1"),
    *("Armor", "3", "HT Threshold", "20", "SS Threshold", "14", "Hull Type/Class", "Freighter/Skua", "Hyperdrive"),
    *(
        "Class 2",
        "Passenger Capacity",
        "6",
        "Weapons",
        "Twin laser cannon",
        "Fire Arc",
        "Forward, Port, Starboard, Aft",
    ),
    *("Damage", "6", "Critical", "3", "Range", "Close", "Special", "Linked 1"),
]
FFG = {
    "prose": "The Skua is a silhouette 4 freighter with a top speed of 3, handling of -1 and an armor rating of three. "
    "It has a hull trauma threshold of 20, a system strain threshold of 14, and a defense of 2 fore and 1 aft. "
    f"It is armed with a {_GUN}",
    "prose with numbers first": "Skua\nAn old silhouette-4 tramp with 3 speed, -1 handling, 3 points of armor, 20 hull "
    "and 14 system strain. It has 2 forward defense and 1 aft defense. It carries a turret-mounted laser cannon that "
    "deals 6 damage with a critical rating of 3 at close range, Linked 1.",
    "prose that wrapped": "Skua\nThis tramp has silhouette\n4, speed 3, handling -1, defense 2\n"
    "fore and 1 aft, armor 3, hull\n"
    f"trauma 20 and system\nstrain 14. It mounts a twin laser\ncannon ({_PROFILE}).",
    "a column": "\n".join(_COLUMN),
    "a column with gaps": "\n\n".join(_COLUMN),
    "a column with colons": "Skua\nSilhouette:\n4\nSpeed:\n3\nHandling:\n-1\nDefense:\n2 Fore, 1 Aft\nArmor:\n3\n"
    f"Hull Threshold:\n20\nSystem Threshold:\n14\nWeapons:\n{_GUN}",
    "a column of zones": "Skua\nSilhouette\n4\nSpeed\n3\nHandling\n-1\nDefense\nFore\n2\nPort\n-\nStarboard\n"
    "-\nAft\n1\n"
    f"Armor\n3\nHull Trauma Threshold\n20\nSystem Strain Threshold\n14\nWeapons\n{_GUN}",
    "a column with numbers above": "Skua\n4\nSILHOUETTE\n3\nSPEED\n-1\nHANDLING\n2 - - 1\n"
    "DEF: FORE/PORT/STARBOARD/AFT\n3\n"
    f"ARMOR\n20\nHT THRESHOLD\n14\nSS THRESHOLD\nWeapons: {_GUN}",
    "the books' boxes": "Skua\nSILHOUETTE SPEED HANDLING\n4 3 -1\nDEF: FORE/PORT/STARBOARD/AFT ARMOR\n2 - - 1 3\n"
    "HT THRESHOLD SS THRESHOLD\n20 14\nHull Type/Class: Freighter/Skua.\nPrice/Rarity: 90,000 credits/4.\n"
    f"Weapons: {_GUN}",
    "a gun after a colon": f"{_NUMBERS}Weapons: Dorsal, Turret-Mounted Laser Cannon: Fire Arc All; Damage 6; "
    "Crit 3; Close; Linked 1.",
    "a gun after a dash": f"{_NUMBERS}Weapons:\n- Laser turret - Dmg. 6, Crit. 3, Range: Close, Linked 1",
    "a gun above its profile": f"{_NUMBERS}Weapons:\nTwin laser cannon\n{_PROFILE}",
    "a gun that wrapped": f"{_NUMBERS}Weapons: Laser cannon: Fire Arc All; Damage 6;\nCritical 3; Range\n"
    "[Close]; Linked 1.",
    "a gun that is only named": f"{_NUMBERS}Weapons: Dorsal turret-mounted twin medium laser cannon.",
    "in brackets": f"Skua (Sil 4, Speed 3, Handling -1, Def 2/1, Arm 3, HT 20, SS 14). Weapons: {_GUN}",
    "short labels": f"Skua\nSil. 4 | Spd 3 | Hdl -1 | Def (F/A) 2/1 | Armour 3 | HT/SS: 20, 14\nArmament: {_GUN}",
    "a table down": "# Skua\n| Stat | Value |\n|-|-|\n| Silhouette | 4 |\n| Speed | 3 |\n| Handling | -1 |\n"
    "| Defense (Fore/Aft) | 2/1 |\n| Armor | 3 |\n| Hull Threshold | 20 |\n| System Threshold | 14 |\n\n"
    "| Weapon | Fire Arc | Damage | Crit | Range | Special |\n|-|-|-|-|-|-|\n"
    "| Laser cannon | All | 6 | 3 | Close | Linked 1 |",
    "a table across": "Ship\tSil\tSpeed\tHandling\tDefense\tArmor\tHull\tStrain\tWeapons\n"
    f"Skua\t4\t3\t-1\t2 fore, 1 aft\t3\t20\t14\t{_GUN}",
    "a table of zones": "Skua\n| Silhouette | Speed | Handling | Armor | HT | SS |\n|-|-|-|-|-|-|\n"
    "| 4 | 3 | -1 | 3 | 20 | 14 |\n\n"
    f"| Fore | Port | Starboard | Aft |\n|-|-|-|-|\n| 2 | - | - | 1 |\n\nWeapons: {_GUN}",
}

# Each is the Mule: starfighter scale, hull 4D+1, shields 1D, maneuverability 2D and Space 5, with a turret whose fire
# control is 2D and whose damage is 5D.
_D6_COLUMN = [
    *("Mule", "Type", "Light freighter", "Scale", "Starfighter", "Crew", "2", "Maneuverability", "2D", "Space", "5"),
    *("Hull", "4D+1", "Shields", "1D", "Sensors", "Passive", "10/0D", "Weapons", "Laser Cannon", "Fire Arc", "Turret"),
    *("Skill", "Starship gunnery", "Fire Control", "2D", "Space Range", "1-3/12/25", "Damage", "5D"),
]
_D6_GUN = "Laser Cannon\nFire Arc: Turret\nFire Control: 2D\nSpace Range: 1-3/12/25\nDamage: 5D"
D6 = {
    "as a book has it": "Mule\nCraft: Dunmar Mule\nType: Light freighter\nScale: Starfighter\n"
    "Skill: Space transports: Mule\n"
    "Crew: 2, gunners: 1\nCrew Skill: All skills typically at 4D\nCost: 90,000 (new), 20,000 (used)\n"
    "Hyperdrive Multiplier: x2\nManeuverability: 2D\nSpace: 5\nAtmosphere: 295; 850 kmh\nHull: 4D+1\nShields: 1D\n"
    f"Sensors:\nPassive: 10/0D\nWeapons:\n{_D6_GUN}\nNote: It leaks.",
    "prose": "The Mule is a starfighter-scale freighter with a crew of two, a hull of 4D+1, shields of 1D, "
    "maneuverability 2D and Space 5. It carries a laser cannon (turret, fire control 2D, range 1-3/12/25, damage 5D).",
    "prose with codes first": "Mule\nA starfighter scale tramp with a 4D+1 hull, 1D shields, 2D maneuverability and a "
    "space speed of 5. It is armed with a turret laser cannon with 2D fire control and 5D damage.",
    "the books' short form": "Mule. Starfighter, space transports 4D, maneuverability 2D, space 5, atmosphere 295; "
    "850 kmh, hull 4D+1, shields 1D. Weapons: laser cannon (turret, fire control 2D, 1-3/12/25, damage 5D).",
    "in brackets": "Mule (Starfighter, hull 4D+1, shields 1D, space 5, man 2D). Guns: laser cannon (5D, FC 2D, turret)",
    "a GM's line": "Mule: scale starfighter, hull 4D+1, shields 1D, man 2D, space 5. Guns: laser cannon (5D, "
    "FC 2D, turret)",
    "a column": "\n".join(_D6_COLUMN),
    "a column with gaps": "\n\n".join(_D6_COLUMN),
    "codes under their labels": "Mule\nScale: Starfighter\nHull Shields Maneuverability Space\n4D+1 1D 2D 5\n"
    f"Weapons:\n{_D6_GUN}",
    "a table down": "## Mule\n| Stat | Value |\n|-|-|\n| Scale | Starfighter |\n| Hull | 4D+1 |\n| Shields | 1D |\n"
    "| Maneuverability | 2D |\n| Space | 5 |\n\n| Weapon | Fire Arc | Fire Control | Range | Damage |\n|-|-|-|-|-|\n"
    "| Laser cannon | Turret | 2D | 1-3/12/25 | 5D |",
    "a table across": "| Starship | Scale | Hull | Shields | Maneuverability | Space | Weapons |\n|-|-|-|-|-|-|-|\n"
    "| Mule | Starfighter | 4D+1 | 1D | 2D | 5 | Laser cannon (turret; fire control 2D; damage 5D) |",
    "a wiki's box": "Mule\nScale\tStarfighter\nHull\t4D+1\nShields\t1D\nManeuverability\t2D\nSpace\t5\n"
    f"Weapons\n{_D6_GUN}",
}
