"""The ways to a person. `route.py` names the class of each."""
