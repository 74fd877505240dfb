"""`explain`, on a small web application."""

import pytest

from codemem import CodememError, Project
from codemem.explain.subjects import Subject, by_worth
from codemem.recall.render import tokens
from codemem.schema.memory import Place
from codemem.wording.explanation import explanation_lines
from support import commit, git, replace, write

FILES = {
    "fees.py": """\
BASE = 7


# The carrier's price list, of May.
def parcel_fee(grams):
    return grams // 100 + BASE


def basket_fee(weights):
    return sum(parcel_fee(grams=each) for each in weights)
""",
    "app.py": """\
from flask import Flask
from fees import basket_fee

app = Flask(__name__)


@app.get("/quote")
def quote():
    return str(basket_fee([1250]))
""",
    "jobs.yaml": "nightly: fees.parcel_fee\n",
    "tests/test_fees.py": "from fees import *\n\ndef test_fee():\n    assert parcel_fee(0) == 7\n",
}
LONG = "def ledger(rows):\n" + "".join(f"    rows.append({n} * 12345678)\n" for n in range(900))


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "post", FILES)
    git(tmp_path / "post", "init", "-q")
    commit(tmp_path / "post", "Charge seven for each parcel")
    return tmp_path / "post"


@pytest.fixture
def post(root):
    with Project(root, on_warning=lambda _: None) as project:
        yield project


def worded(answer):
    return "\n".join(line.for_model() for line in explanation_lines(answer))


def symbols(answer):
    return [piece.symbol for piece in answer.code]


def numbers(answer):
    return [(piece.path, line.line) for piece in answer.code for line in piece.lines]


def test_one_answer_has_all_that_an_edit_needs(post):
    post.remember("The carrier rounds down.", at="parcel_fee")
    post.remember("Fees know no web.", at="fees.py", never_use="flask")

    text = worded(post.explain("parcel_fee"))

    assert text.startswith("parcel_fee fees.py:4-6\n4: # The carrier's price list, of May.\n")
    for wanted in (
        "1: BASE = 7",
        "basket_fee fees.py:10 calls parcel_fee: return sum(parcel_fee(grams=each)",
        "jobs.yaml:1 may mean parcel_fee: nightly",
        "GET /quote → quote → basket_fee → parcel_fee",
        "tests/test_fees.py: test_fee",
        "Charge seven for each parcel",
    ):
        assert wanted in text
    assert text.index("Fees know no web") < text.index("rounds down")
    assert text.count("test_fee\n") == 1
    assert text.endswith("Left out: nothing.")


def test_a_question_finds_the_code_and_a_note_on_its_subject(post):
    note = post.remember("A parcel's fee is never refunded.")

    answer = post.explain("how is the fee of a parcel worked out?")

    assert symbols(answer)[0] == "parcel_fee"
    assert note.id in [memory.id for memory in answer.memories]
    assert worded(post.explain("penguins on antarctic glaciers")).startswith("No code matches")


def test_spare_room_goes_to_what_the_best_result_calls(post, root):
    write(root, {"mail.py": "def tidy(x):\n    return x\n\ndef send_invoice(x):\n    tidy(x)\n"})

    assert symbols(post.explain("send the invoice")) == ["send_invoice", "tidy"]


def test_plain_words_of_a_sentence_are_no_targets(post):
    sentence = "sum the weights of a basket for a quote"

    assert post.explain(sentence.split()) == post.explain(sentence)
    assert symbols(post.explain(["quote", "grams of a parcel"]))[:2] == ["quote", "parcel_fee"]


def test_a_mistyped_target_is_searched_for_and_said_to_be_unknown(post):
    answer = post.explain("parcel_feee")

    assert symbols(answer)[0] == "parcel_fee"
    assert "Nothing is called 'parcel_feee'." in answer.blind_spots


@pytest.mark.parametrize(
    ("target", "wanted"),
    [
        ("GET /quote", "9:     return str("),
        ("./", "def quote"),
        ("jobs.yaml::nightly", "1: nightly"),
        ("fees.py:9-10", "9: def basket_fee"),
    ],
)
def test_every_kind_of_target_has_source(post, target, wanted):
    assert wanted in worded(post.explain(target))


def test_no_line_is_said_twice(post):
    answer = post.explain(["parcel_fee", "basket_fee", "fees.py"])

    assert sorted(numbers(answer)) == sorted(set(numbers(answer)))
    assert [line.path for line in answer.callers if line.path == "fees.py"] == []
    assert [[*way.starts, *way.through] for way in answer.ways] == [
        ["GET /quote", "quote", "basket_fee", "parcel_fee"]
    ]


def test_what_has_changed_is_told_again(post, root):
    note = post.remember("The base is added last.", at="parcel_fee")
    post.explain("parcel_fee", repeat=False)
    assert post.explain("parcel_fee", repeat=False).code == []

    replace(root / "fees.py", "100 + BASE", "50")
    answer = post.explain("parcel_fee", repeat=False)

    assert numbers(answer) == [("fees.py", 4), ("fees.py", 5), ("fees.py", 6)]
    assert note.id in [memory.id for memory in answer.memories]


def test_asking_again_goes_on_where_the_budget_ended(post, root):
    write(root, {"ledger.py": LONG})

    first, second = (post.explain("ledger", budget=500, repeat=False) for _ in range(2))

    assert first.left_out["lines"] == 901 - len(numbers(first))
    assert numbers(second)[0][1] == numbers(first)[-1][1] + 1


def test_a_long_function_is_shown_where_it_matches(post, root):
    write(root, {"ledger.py": LONG.replace("(700 * 12345678)", "(overdue_invoice)")})

    assert ("ledger.py", 702) in numbers(post.explain("append the overdue invoice"))


def test_short_results_go_before_a_long_one_that_is_hardly_better():
    def found(name, lines, score):
        return Subject(Place("a.py", name, "function"), range(lines), score=score)

    ordered = by_worth([found("long", 90, 9.5), found("short", 9, 9), found("poor", 9, 7)])

    assert [each.place.key for each in ordered] == ["short", "long", "poor"]


def test_a_file_that_does_not_fit_shows_each_definition(post, root):
    write(root, {"ledger.py": f"{LONG}\ndef last():\n    pass\n"})

    assert "def last():" in worded(post.explain("ledger.py", budget=500))


def test_every_budget_is_kept(post, root):
    uses = "".join(f"def übergröße_{n}():\n    return parcel_fee({n})\n" for n in range(80))
    write(root, {"many.py": f"from fees import parcel_fee\n{uses}", "ledger.py": LONG})
    for number in range(5):
        post.remember(f"Fact {number}. " + f"word{number} " * 200, at="parcel_fee")

    for budget in (300, 700, 4000):
        for asked in (["parcel_fee", "ledger"], "return the parcel fee", "many.py"):
            answer = post.explain(asked, budget=budget)
            assert answer.code
            assert tokens(worded(answer)) <= budget
    answer = post.explain("parcel_fee", budget=700)
    assert len(answer.callers) + answer.left_out["calling lines"] >= 81
    assert "notes" in worded(answer).splitlines()[-1]


def test_what_is_too_many_or_too_far_is_owned_up_to(post, root):
    chain = "".join(f"def step{n + 1}():\n    step{n}()\n" for n in range(9))
    write(root, {"chain.py": f"def step0():\n    pass\n{chain}"})
    write(root, {f"parts/p{n}.txt": "text" for n in range(33)})

    assert "`codemem impact`" in post.explain("step0").blind_spots[-1]
    assert post.explain("parts/").left_out == {"places": 3}


def test_history_that_is_turned_off_is_not_read(post):
    post.index(history=0)

    assert post.explain("parcel_fee").memories == []


def test_bad_input_is_refused(post):
    with pytest.raises(CodememError, match="Say what"):
        post.explain(" ")
    with pytest.raises(CodememError, match="300 or more"):
        post.explain("quote", budget=299)


def test_the_command_prints_the_same(cli, project):
    answer = project.explain("Cart.total", budget=900)

    assert cli("explain", "Cart.total", "--budget", 900).out.strip() == worded(answer)
    assert cli.json("explain", "-", "--budget", 900, stdin=b"Cart.total") == answer.to_dict()
