"""A demo club that can be removed again. Its members are stand-ins, whose moves bots make."""
