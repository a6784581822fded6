"""Single passes of a network over data, on any executor."""
