"""How the dialog looks: state and a size give styled rows. Nothing here imports prompt_toolkit."""
