"""What each agent's hook is sent, and what it prints. An agent's module provides:

errand_for(event)   what to ask, or None for an event that is not ours. Raises ValueError with the cause.
unasked(message)    what to print when it could not be asked, so that the person is told why
"""
