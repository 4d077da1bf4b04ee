"""Short ways to give a campaign house rules, and to import into it."""

from dataclasses import replace

from designer.campaign import house_rules
from designer.campaign.transfer import importing
from designer.campaign.transfer.import_plan import plan_import, survey
from designer.exchange.incoming import parse_incoming
from designer.exchange.merging import OnClash
from designer.exchange.toml_text import parse_toml
from designer.rules.homebrew import EntryKey, revised
from designer.rules.registry import stock_rulebook
from designer.sim.progress import finish

FRIGATE = EntryKey("sail", "hulls", "frigate")
CATAPULT = EntryKey("sail", "weapons", "heavy-catapult")

BOMBARD = """
[homebrew.sail.weapons.bombard]
name = "Bombard"
like = "heavy-catapult"
load = 5
"""
BOMBARDIER = f'name = "Bombardier"\nhull = "frigate"\nport = ["bombard"]\n{BOMBARD}'


def change(campaign, key, **values):
    old = key.find(campaign.rulebook)
    house_rules.change_entry(campaign, key, revised(key, old, old.name, values))


def incoming_from(*texts, rulebook=None):
    documents = [(f"text {n}", parse_toml(text)) for n, text in enumerate(texts, start=1)]
    return parse_incoming(documents, rulebook or stock_rulebook())


def plan(campaign, *texts, on_clash=OnClash.BOTH, update=False):
    arrived = incoming_from(*texts, rulebook=campaign.rulebook)
    return finish(plan_import(survey(campaign), arrived, on_clash, update))


def take(campaign, *texts, on_clash=OnClash.BOTH, update=False):
    planned = plan(campaign, *texts, on_clash=on_clash, update=update)
    importing.carry_out(campaign, planned, "import")
    return planned


def from_an_earlier_version(campaign, key, older, own=None):
    """Give a stock entry the numbers that an earlier version had, and some of the user's own."""
    entry = revised(key, key.stock, key.stock.name, own or {})
    house_rules.change_entry(campaign, key, replace(entry, values=entry.values.updated(older)))
