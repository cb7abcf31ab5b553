"""What asktui knows of each agent, and how it registers with one."""
