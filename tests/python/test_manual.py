import re


def test_the_examples_of_the_manual_run(root, monkeypatch, capsys):
    monkeypatch.chdir(root)
    page = (root / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)  # noqa: S102
        assert capsys.readouterr().out, example
