"""How the dialog looks. Drawing reads the dialog, and changes nothing."""
