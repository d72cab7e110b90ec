"""Actors exported from Foundry VTT, by its StarWarsFFG system or by OpenD6 Space (od6s)."""
