"""A scaled site: each role in a process of its own."""

import signal

from tests.support.services import free_port, fresh_urls, wait_for
from tests.support.site import Site

STARTED = ("is running", "Working on")


class Cluster(Site):
    """Two web processes, workers for play and for analysis, and beat. `url` is the first web's."""

    def __init__(self, folder, postgres_url, redis_url, env=None):
        super().__init__(folder, env=fresh_urls(postgres_url, redis_url) | (env or {}))
        self.ports = [self.port, free_port()]
        self.roles = {
            "web 1": ["web", "--port", str(self.ports[0])],
            "web 2": ["web", "--port", str(self.ports[1])],
            "worker": ["worker", "--queues", "play,bots"],
            "analysis": ["worker", "--queues", "analysis"],
            "beat": ["beat"],
        }
        self.processes = {}

    def start(self, *roles):
        self.log.touch()
        expected = self._starts() + len(roles or self.roles)
        for role in roles or self.roles:
            self.processes[role] = self.spawn(*self.roles[role])

        def ready():
            assert all(self.processes[role].poll() is None for role in roles or self.roles), (
                self.output
            )
            return self._starts() >= expected

        wait_for(ready, 180, "the roles to start")

    def stop(self, how=signal.SIGTERM, *roles):
        stopping = [self.processes[role] for role in roles or self.processes]
        for process in stopping:
            process.send_signal(how)
        try:
            return max(process.wait(30) for process in stopping)
        finally:
            for process in stopping:
                process.kill()

    def _starts(self):
        return sum(self.output.count(words) for words in STARTED)
