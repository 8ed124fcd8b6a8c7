from saves.library import samples
from saves.mistakes import MistakeSearch
from saves.session import Session
from saves.store import tables

# Ada's Attack is hopeless and her Feint is not. Bo then Dodges nothing.
BLUNDERS = """\
wizard Ada
wizard Bo
challenge Ada Bo technique=75 armor=40
accept armor=70 power=5 technique=74 quickness=1
commit power=1 quickness=34
attack dice=1,99
dodge dice=1,99
flee""".splitlines()


def table_with_blunders(name, *first):
    listing = tables.create(name, "astral")
    with Session(listing, "a test") as session:
        for line in (*BLUNDERS[:2], *first, *BLUNDERS[2:]):
            session.run(line)
    return listing


def searched():
    search = MistakeSearch()
    while not search.is_done:
        search.step()
    return search


def test_a_persons_costly_move_is_a_puzzle_under_its_tables_rules():
    table_with_blunders("Club", "seat Bo novice", "option feint-chains=no")
    (puzzle,) = searched().found
    assert puzzle.origin == "Club, duel 1, turn 1, where Ada played Attack"
    assert puzzle.best == "feint" and not puzzle.rules.feint_chains


def test_every_table_is_searched_and_a_repeated_mistake_counts_once():
    table_with_blunders("Club", "seat Bo novice")
    table_with_blunders("Home", "seat Bo novice")
    search = searched()
    assert (search.duels_searched, len(search.found)) == (2, 1)


def test_the_duels_that_come_with_a_sample_are_nobodys_own():
    for sample in samples.samples()[:2]:
        samples.create_sample_table(sample)
    assert searched().duels_searched == 0


def test_a_damaged_table_does_not_stop_the_search():
    table_with_blunders("Club", "seat Bo novice")
    for chunk in (table_with_blunders("Spoilt").folder / "history").iterdir():
        chunk.write_text("nonsense")
    assert len(searched().found) == 1
