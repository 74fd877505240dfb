import { html, render } from "../vendor/preact.js";
import { isLive, refresh, useAnswer } from "./api.js";
import { useKeys } from "./keys.js";
import { newMemory, reopenDraft } from "./memory/editor.js";
import { go, href, route } from "./router.js";
import { openHelp } from "./shell/help.js";
import { Notices } from "./shell/notices.js";
import { openPalette } from "./shell/palette.js";
import { Sidebar, toggleTheme } from "./shell/sidebar.js";
import { OpenDialog } from "./ui/dialog.js";
import { Toast } from "./ui/toast.js";
import { BranchView } from "./views/branch.js";
import { CodeView } from "./views/code.js";
import { EntitiesView } from "./views/entities.js";
import { MapView } from "./views/map.js";
import { MemoriesView } from "./views/memories.js";
import { OverviewView } from "./views/overview.js";
import { ReviewView } from "./views/review.js";
import { RulesView } from "./views/rules.js";
import { SuggestionsView } from "./views/suggestions.js";
import { capital, projectName } from "./words.js";

const VIEWS = [
  { name: "map", icon: "LayoutDashboard", View: MapView },
  { name: "code", icon: "Code", View: CodeView },
  { name: "memories", icon: "StickyNote", View: MemoriesView },
  { name: "review", icon: "CircleCheckBig", View: ReviewView },
  { name: "rules", icon: "ShieldCheck", View: RulesView },
  isLive && { name: "suggestions", icon: "Lightbulb", View: SuggestionsView },
  isLive && { name: "branch", icon: "GitPullRequest", View: BranchView },
  { name: "overview", icon: "ChartNoAxesColumn", View: OverviewView },
  isLive && { name: "entities", icon: "Shapes", View: EntitiesView },
].filter(Boolean);

function App() {
  const { view, path, options } = route.use();
  const { name, View } = VIEWS.find((candidate) => candidate.name === view) ?? VIEWS[0];
  const summary = useAnswer("summary").data;
  document.title = [path, capital(name), projectName].filter(Boolean).join(" · ");
  useKeys({
    ...Object.fromEntries(VIEWS.map((each, index) => [index + 1, () => go(href(each.name))])),
    "/": openPalette,
    "Mod+k": openPalette,
    "?": openHelp,
    t: toggleTheme,
    n: isLive && newMemory,
  });
  return html`
    <${Sidebar} views=${VIEWS} current=${name} summary=${summary} />
    <main class=${`view ${name}-view`}>
      <${Notices} skipped=${summary?.skipped} />
      <${View} path=${path} options=${options} summary=${summary} />
    </main>
    <${OpenDialog} />
    <${Toast} />
  `;
}

// Code and memories are mostly changed in another window.
if (isLive) addEventListener("focus", refresh);
if (isLive) reopenDraft();
render(html`<${App} />`, document.getElementById("app"));
