"""One piece of work, done on each chosen implementation: choosing, building, running, measuring and saving."""
