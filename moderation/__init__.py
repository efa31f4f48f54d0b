"""Blocks, complaints, mutes and suspensions."""
