from support import write


def test_the_outline_of_a_project_says_where_to_start(shop, project, cli):
    write(
        shop,
        {
            "pyproject.toml": """
                [project]
                description = "Sells boxes by post."
                scripts = {sell = "shop.checkout:checkout"}
            """,
            "tools/__init__.py": '"""Scripts for the night shift. Nobody else runs them."""\n',
            "tools/__main__.py": "print(1)\n",
            "api.gen.ts": "export function call() {}\n" * 900,
        },
    )
    core = project.remember("Money is in cents.", importance=0.95)
    project.remember("The office closes at five.")
    found = project.graph.outline()
    parts = {part.path: part for part in found.parts}
    assert found.purpose == "Sells boxes by post."
    assert parts["tools/"].purpose == "Scripts for the night shift."
    assert "src/shop/cart.py" in parts
    assert found.left_out == {"generated": 1, "test": 1}
    starts = [(each.symbol or each.path, each.why) for each in found.entry_points]
    assert starts == [
        ("checkout", "the command sell"),
        ("tools/__main__.py", "runs with python -m"),
    ]
    assert "Cart" in [each.symbol for each in found.most_used]
    assert [memory.id for memory in found.memories] == [core.id]
    assert "Entry points" in cli("outline").out
    assert [part.path for part in project.graph.outline("tests/").parts]
