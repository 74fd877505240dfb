import pytest
from markdown_it import MarkdownIt

from codemem.servers.lsp.wording import hover_text
from codemem.views.editor import Editor


@pytest.fixture
def rendered(project):
    def render(*texts, **options):
        for text in texts:
            project.remember(text, at="Dockerfile", **options)
        pins = Editor(project).pins("Dockerfile", "")
        return MarkdownIt().render(hover_text(pins, as_markdown=True))

    return render


def test_markdown_is_kept(rendered):
    assert "Use <code>List&lt;int&gt;</code> <em>only</em>" in rendered("Use `List<int>` *only*.")


def test_html_and_images_stay_text(rendered):
    html = rendered("a <img src=x>", "![b](http://localhost/x.png)", title="<b>c</b> ![d](e)")
    assert "<img" not in html and "<b>" not in html
    assert "a &lt;img src=x&gt;" in html and "![b](http://localhost/x.png)" in html


def test_an_open_fence_does_not_swallow_the_next_memory(rendered):
    html = rendered("```\nfirst", "```\nsecond")
    assert html.count("<hr />") == 1 and html.count("<em>") == 2


def test_an_attachment_is_a_link_to_its_file_whatever_its_name(rendered, tmp_path):
    (log := tmp_path / "a](b) <i>.log").write_text("It failed.")
    # This renderer shows a link to a file as it was written, and an editor follows it.
    assert "[a)(b) &lt;i&gt;.log](file:///" in rendered("Look.", attach=log)
