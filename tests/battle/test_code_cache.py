"""Stale or damaged machine code is never loaded."""

import pytest

from designer.rules.battle.code_cache import CodeCache

SOURCES = {
    "game/__init__.py": "",
    "game/fight/kernel.py": "from game.fight.deep.rounds import play\nfrom . import dice",
    "game/fight/dice.py": "import game.far.away",
    "game/fight/deep/rounds.py": "def play():\n    from ...limits import (\n        MOST,\n    )",
    "game/limits.py": "MOST = 1",
    "game/far/away.py": "import os",
    "game/window.py": "import game.fight.kernel",
}


@pytest.fixture
def cache(tmp_path):
    for name, text in SOURCES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    def make(module="game.fight.kernel", toolchain="", variant=""):
        return CodeCache(tmp_path / "cache", tmp_path, module, toolchain, variant)

    return make


def compiled(cache):
    with cache.in_use():
        (cache.folder / "fight.nbi").write_bytes(b"index")
        (cache.folder / "fight.1.nbc").write_bytes(b"machine code")
    return cache


@pytest.mark.parametrize("name", [name for name in SOURCES if "__init__" not in name])
def test_the_fingerprint_covers_what_can_reach_the_code_wherever_it_lies(cache, tmp_path, name):
    compiled(cache())
    (tmp_path / name).write_text(SOURCES[name] + "\nCHANGED = 1")
    assert cache().is_sound == (name == "game/window.py")


def test_another_python_or_processor_compiles_again(cache):
    compiled(cache(toolchain="one"))
    assert not cache(toolchain="another").is_sound


@pytest.mark.parametrize("file", ["fight.nbi", "fight.1.nbc", "checksum"])
@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-2] + b"\0\0"]
)
def test_a_damaged_file_is_thrown_away_before_anything_is_loaded(cache, file, spoil):
    path = compiled(cache()).folder / file
    path.write_bytes(spoil(path.read_bytes()))
    assert not cache().is_sound
    with cache().in_use():
        assert not list(path.parent.glob("fight*"))


def test_code_of_older_versions_is_deleted_and_nothing_else(cache, tmp_path):
    old = compiled(cache(toolchain="old")).folder
    kept = [compiled(cache("game.window")).folder, tmp_path / "cache" / "game.notes"]
    gone = tmp_path / "cache" / "game.moved.kernel-0123456789abcdef"
    for folder in (gone, kept[1]):
        folder.mkdir()
    kept += [compiled(cache(variant=variant)).folder for variant in ("checked", "")]
    assert not old.exists()
    assert sorted((tmp_path / "cache").iterdir()) == sorted(kept)


@pytest.mark.parametrize("damaged", [False, True])
def test_shipped_code_is_copied_in_only_if_it_is_sound(cache, tmp_path, damaged):
    built = compiled(cache())
    if damaged:
        (built.folder / "fight.1.nbc").write_bytes(b"machine cod")
    users = CodeCache(tmp_path / "user", tmp_path, "game.fight.kernel", "", "", built.folder.parent)
    assert users.can_be_loaded != damaged
    with users.in_use():
        found = [file.read_bytes() for file in users.folder.glob("*.nbc")]
    assert found == ([] if damaged else [b"machine code"])
