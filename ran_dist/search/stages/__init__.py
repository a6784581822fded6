"""The stages of a sweep. Their methods are pure functions: they read no clock, measure nothing and log nothing."""
