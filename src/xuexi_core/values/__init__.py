"""Arguments and settings: from JSON to attrs classes, and from classes to JSON Schema."""
