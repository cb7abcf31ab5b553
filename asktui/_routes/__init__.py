"""The ways to a person. Each name in the `ROUTES` table is a module here, with its `ROUTE`."""
