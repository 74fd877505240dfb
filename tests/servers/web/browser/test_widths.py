"""Down to the narrowest phone, nothing is cut off at the side or squeezed away."""

from playwright.sync_api import expect

from support import commit, write

NAME = "work_out_the_fee_for_a_returning_customer"
SOURCE = f"def {NAME}():\n    return 30\n\ndef tip(x): ...\n\ndef tax():\n    return 70\n"
# The graph is dragged into view, and a line that is clipped on purpose ends in an ellipsis.
FAULTS = """() => {
  const root = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const edges = root.getBoundingClientRect();
  const isFaulty = (element) => {
    if (!element.checkVisibility() || element.parentElement.closest(".world, .clip, .tile, svg"))
      return false;
    const { left, right, width } = element.getBoundingClientRect();
    const isSqueezed = element.matches(".clip") && width < 30 && element.scrollWidth > 40;
    return isSqueezed || (width > 0 && (left < edges.left - 1 || right > edges.right + 1));
  };
  const all = [...root.querySelectorAll(":not(.world, .tile)")];
  return all.filter(isFaulty).map((each) => each.outerHTML);
}"""


def test_every_view_fits_a_narrow_window(page, visit, shop, project):
    write(shop, {"billing/fees.py": SOURCE})
    commit(shop, "Charge a fee to customers who come back")
    fee = project.remember("The fee is 30.", at=NAME, scope="private", due="2020-01-31")
    gone = project.remember("The tax is 70.", at="fees.py::tax", category="decision")
    project.remember("Ask the team about this part.", at="fees.py::tip")
    project.remember("Fees are not charged directly.", at=NAME, only_from="billing/")
    write(shop, {"till.py": f"from billing.fees import {NAME}\n\n{NAME}()\n"})
    changed = SOURCE.replace("30", "35").replace("(x)", "(x: int)").partition("def tax")[0]
    write(shop, {"billing/fees.py": changed})

    def assert_it_fits(shown):
        expect(page.locator(shown).first).to_be_visible()
        for width in (500, 320):
            page.set_viewport_size({"width": width, "height": 700})
            assert [fault[:120] for fault in page.evaluate(FAULTS)] == [], (page.url, width)

    for view, shown in {
        "map": ".segments",
        f"code/billing/fees.py?symbol={NAME}&history=true": ".commits .entry",
        f"code/billing/fees.py?symbol={NAME}&tab=graph": ".node",
        f"review/{gone.id}": ".ways-out",
        "review?minor=true": ".minor li",
        "overview": ".dashboard",
        "rules": ".quoted",
        "branch": ".alarm .quoted",
        "suggestions": ".empty",
        "map?colour=unused": ".unused section",
        f"memories/{fee.id}": ".facts",
        f"review/{fee.id}": ".diff",
    }.items():
        visit(view)
        assert_it_fits(shown)
    expect(page.get_by_role("button", name="Forget")).to_be_in_viewport(ratio=1)
    for key in "er":
        page.keyboard.press(key)
        assert_it_fits("dialog .form")
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)


def test_a_low_window_scrolls_the_sidebar_and_not_the_page(page, visit):
    page.set_viewport_size({"width": 700, "height": 360})
    visit("memories")
    page.get_by_role("button", name="Keyboard shortcuts").scroll_into_view_if_needed()
    expect(page.get_by_role("heading", name="Memories", exact=True)).to_be_in_viewport()
