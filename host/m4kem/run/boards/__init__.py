"""Real boards: finding their port, flashing them, and campaigns that survive a bad cable."""
