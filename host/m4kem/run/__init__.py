"""Reaching running firmware: the protocol, the emulator and its plugins, and the boards."""
