"""A design's game master's notes are kept, and written out only on request."""

from designer.exchange.design_text import design_keys, design_toml
from designer.rules.registry import stock_rulebook
from designer.store.packing import pack_design, unpack_design
from tests.support.ships import parse_design


def test_the_notes_are_stored_and_written_only_on_request():
    rulebook = stock_rulebook()
    rules, design = (
        rulebook["sail"],
        parse_design('hull = "frigate"\ngm_notes = "A mimic"', rulebook),
    )
    assert unpack_design(pack_design(design)).gm_notes == "A mimic"
    assert "mimic" not in design_toml(rules, design) + str(design_keys(rules, design))
    assert parse_design(design_toml(rules, design, gm_notes=True), rulebook) == design
