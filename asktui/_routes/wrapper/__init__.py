"""`asktui run`: an agent on a pty, whose bytes pass unchanged until a question needs the terminal."""
