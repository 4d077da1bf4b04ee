"""Whom a design is measured against, in the Shipyard and in Compare."""

from dataclasses import replace

from designer.campaign import library
from designer.campaign.campaign import Campaign
from designer.campaign.history import Focus
from designer.exchange.stock_designs import stock_designs
from designer.model.condition import Combatant
from designer.model.values import Values
from designer.rules.registry import stock_rulebook
from designer.sim.progress import finish
from designer.sim.statistics import Chance
from designer.sim.sweep import Matchup, all_against_all
from designer.ui.compare.heat_map import HeatMap
from tests.support.driver import choose, click_row, pick, tick, turn_to
from tests.support.ships import stock


def reopened(start, window, name, added=None):
    path = window.files.campaign.path
    window.close()
    if added:
        with Campaign.open(path) as campaign:
            library.add_design(campaign, added)
    yard = start(path).pages.view("Shipyard")
    click_row(yard.library.table, name)
    return yard.editor.odds.sparring.partner.name


def test_a_chosen_partner_outlasts_a_quit(start, window, yard):
    pick(yard.editor.odds.sparring.picker, "Hornet")
    assert not yard.campaign.history.done
    assert reopened(start, window, "Gadfly") == "Hornet"


def test_a_design_added_while_closed_changes_no_match(start, window, yard):
    click_row(yard.library.table, "Gadfly")
    match = yard.editor.odds.sparring.partner.name
    assert reopened(start, window, "Gadfly", replace(yard.design, name="Twin")) == match


def test_a_new_design_takes_on_the_partner_on_show_and_keeps_her(start, window, yard):
    click_row(yard.library.table, "Gadfly")
    sparring = yard.editor.odds.sparring
    match = sparring.partner.name
    added = library.add_design(yard.campaign, replace(stock("Resolute"), name="Big"))
    yard.reveal(Focus(library.DESIGNS, added))
    assert (yard.design.name, sparring.partner.name) == ("Big", match)
    assert reopened(start, window, "Big") == match


def test_a_deleted_partner_is_announced_and_comes_back_with_undo(yard):
    sparring, said = yard.editor.odds.sparring, []
    pick(sparring.picker, "Hornet")
    yard.workspace.said.connect(said.append)
    library.delete_design(yard.campaign, sparring.pick.id)
    assert said == [f"The sparring partner is now {sparring.partner.name}, not Hornet."]
    yard.campaign.undo()
    assert sparring.partner.name == "Hornet"


def test_mean_a_hit_and_the_plot_have_the_same_named_target(yard, qtbot):
    sky, editor = yard.campaign.rulebook["sky"], yard.editor
    designs = sorted(
        (each for each in stock_designs("sky") if each.mounts),
        key=lambda each: sky.catalogue.hulls[each.hull].values["resistance"],
    )
    soft, hard = designs[0], designs[-1]
    ids = {design.name: each for each, design in library.designs(yard.campaign).items()}
    yard.reveal(Focus(library.DESIGNS, ids[hard.name]))
    pick(editor.odds.sparring.picker, soft.name)
    qtbot.waitUntil(lambda: editor.plot.data.condition == f"against {soft.name}")
    gun, near = yard.design.mounts[0], sky.gunnery.ranges(hard)[0]
    shots = [sky.gunnery.shot(yard.design, gun, near, target) for target in (soft, hard)]
    on_soft, on_twin = (round(shot["mean_damage"] / shot["hit"], 2) for shot in shots)
    shown = editor.details.mount_stats.figures["damage_a_hit"]
    assert float(shown.text()) == on_soft != on_twin
    assert soft.name in shown.toolTip()


def test_the_curves_of_a_comparison_name_a_target_that_can_be_changed(window, qtbot):
    view = turn_to(window, "Compare")
    tick(view.choices, "Hedgehog", "Resolute")
    choose(view.target, "Resolute")
    tick(view.choices, "Gadfly")
    qtbot.waitUntil(lambda: len(view.plot.data.series) == 3)
    assert view.plot.data.condition == "against Resolute"
    assert view.plot.data.rows()[0][2] == "Damage a round against Resolute"


def test_opposite_cells_count_the_same_duels():
    ships = [Combatant(stock(name)) for name in ("Resolute", "Sea Wolf", "Gadfly")]
    found = finish(all_against_all(stock_rulebook()["sail"], ships, Values(), 200, 1))
    for (a, b), each in found.items():
        assert (each.win, each.draw) == (found[b, a].loss, found[b, a].draw)
        assert each.win.count + each.loss.count + each.draw.count == 400


def cells(qtbot, wins, losses):
    win, loss, draw = (Chance(n, 1000) for n in (wins, losses, 1000 - wins - losses))
    heat_map = HeatMap()
    qtbot.addWidget(heat_map)
    both = Matchup(win, loss, draw, (win, win)), Matchup(loss, win, draw, (loss, loss))
    heat_map.show_matchups("AB", dict(zip(((0, 1), (1, 0)), both, strict=True)))
    items = heat_map.item(0, 1), heat_map.item(1, 0)
    return [item.text() for item in items], max(i.background().color().alphaF() for i in items)


def test_a_draw_is_not_painted_as_two_defeats(qtbot):
    texts, strongest = cells(qtbot, 20, 10)
    assert texts == ["2%\n=97%", "1%\n=97%"]
    assert strongest < 0.02 < 0.5 < cells(qtbot, 900, 100)[1]


def test_rounding_never_shows_more_than_100_percent(qtbot):
    assert cells(qtbot, 515, 485)[0] == ["51%", "48%"]


def test_a_ship_that_flees_is_nobodys_match(start, window, yard):
    merchant = stock("Fat Margin")
    raider = replace(merchant, name="Raider", settings=merchant.settings.updated({"orders": None}))
    assert reopened(start, window, "Raider", raider) != "Fat Margin"
