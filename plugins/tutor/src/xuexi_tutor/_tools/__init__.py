"""The edu_ tools."""
