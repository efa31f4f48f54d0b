"""Lessons, the rule book and the glossary."""
