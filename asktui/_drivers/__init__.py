"""The three drivers of the rules: the full screen, the step menus, and the replay."""
