"""What the commands that take match files share."""

from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from common.messages import message_of
from games.formats import MatchFileError
from games.formats.archives import Member, members


def files_in(paths: list[str]) -> Iterator[Member]:
    """Each file named, or in a zip or a folder, with a progress bar on a terminal."""
    found = [each for path in paths for each in _within(path)]
    with tqdm(total=len(found), unit="file", disable=None, delay=1, leave=False) as progress:
        for path in found:
            try:
                with Path(path).open("rb") as file:
                    count, contents = members(path, file)
                    progress.total += count - 1
                    for member in contents:
                        inside = member.name != path
                        yield member._replace(name=f"{path}/{member.name}") if inside else member
                        progress.update()
            except (OSError, MatchFileError) as error:
                yield Member(path, error=getattr(error, "strerror", None) or message_of(error))
                progress.update()


def _within(path: str) -> list[str]:
    if not Path(path).is_dir():
        return [path]
    return sorted(str(each) for each in Path(path).rglob("[!.]*") if each.is_file()) or [path]
