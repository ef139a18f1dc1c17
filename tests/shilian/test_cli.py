import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from shilian.cli import app

POEM = "白日依山尽，黄河入海流。欲穷千里目，更上一层楼。"


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, arguments, input=stdin)


def test_json_has_the_documented_fields():
    fields = json.loads(run("couplet", "五言", "乔迁", "--json", "--seed", "3").stdout)
    documented = "kind text lines alternatives title banner form outline engine weights seed"
    assert set(documented.split()) <= set(fields)
    assert (fields["kind"], fields["seed"], len(fields["lines"])) == ("couplet", 3, 2)


def test_a_batch_answers_each_line_in_order_and_goes_on_after_a_refusal():
    check = "/check " + POEM.replace("。", "\\n")
    typed = f"\ufeff/couplet 四言 平安\r\n/poem\r\n\r\n{check}\r\n/couplet 四言 平安\r\n"
    answers = [
        json.loads(x) for x in run("batch", "-", "--seed", "1", stdin=typed).stdout.splitlines()
    ]
    assert [(a["line"], a["kind"], "error" in a) for a in answers] == [
        (1, "couplet", False),
        (2, "poem", True),
        (4, "check", False),
        (5, "couplet", False),
    ]
    assert answers[0]["seed"] != answers[3]["seed"]
    alone = run("couplet", "四言 平安", "--json", "--seed", str(answers[3]["seed"]))
    assert json.loads(alone.stdout)["text"] == answers[3]["text"]


@pytest.mark.parametrize("words", [[], ["秋" * 501], ["engine=gpt", "秋"]])
def test_a_refusal_goes_to_standard_error(words):
    result = run("poem", *words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.strip()


def shilian(*arguments, stdin=b""):
    command = [sys.executable, "-X", "importtime", "-m", "shilian", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, check=False)


def test_check_reads_standard_input_without_torch():
    result = shilian("check", "-", stdin=POEM.encode())
    assert "十一尤" in result.stdout.decode()
    assert b"torch" not in result.stderr


@pytest.mark.parametrize(("name", "cause"), [("missing.txt", b"No such file"), ("-", b"UTF-8")])
def test_an_unreadable_batch_gets_one_line(name, cause):
    result = shilian("batch", name, stdin="/poem 秋".encode("gbk"))
    assert result.returncode == 1
    assert cause in result.stderr.splitlines()[-1]
    assert b"Traceback" not in result.stderr
