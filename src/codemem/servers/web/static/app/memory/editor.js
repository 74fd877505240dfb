// The dialog that writes a memory or edits one. Whatever goes wrong, what was typed stays.
import { html, useLayoutEffect, useState } from "../../vendor/preact.js";
import { call, change } from "../api.js";
import { submitOnCommandEnter } from "../keys.js";
import { amend, route } from "../router.js";
import { keptDraft } from "../storage.js";
import { Button, Problem } from "../ui/basics.js";
import { closeDialog, Dialog, openDialog } from "../ui/dialog.js";
import { ago, targetOf } from "../words.js";
import { announce } from "./actions.js";
import { argumentsFor, draftOf, rebased, touched } from "./draft.js";
import { Fields } from "./fields.js";

const openEditor = (props) => openDialog(html`<${Editor} ...${props} />`);
export const rememberAt = (target) => openEditor({ target });
export const editMemory = (memory) => openEditor({ memory });
export const newMemory = () => rememberAt(targetInView(route.get()));
export const reopenDraft = () => keptDraft.get() && openEditor(JSON.parse(keptDraft.get()));

function targetInView({ view, path, options: { tab, node, symbol, line } }) {
  const isGraph = view === "entities" || tab === "graph";
  if (isGraph && node?.startsWith("code:")) return node.slice("code:".length);
  if (view !== "code" && view !== "map") return "";
  if (symbol) return targetOf(path, symbol);
  // As a target, one bare line would stand for the definition around it.
  return line ? `${path}:${line.includes("-") ? line : `${line}-${line}`}` : path;
}

function Editor({ memory: opened, target, typed }) {
  const [memory, setMemory] = useState(opened);
  const first = draftOf(memory, target);
  const [draft, setDraft] = useState(typed ?? first);
  const [error, setError] = useState();
  const [isHarmless, setHarmless] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const isTouched = Object.keys(touched(draft, first)).length > 0;
  const hasConflict = memory !== opened;
  useLayoutEffect(() => {
    if (isTouched) keptDraft.set(JSON.stringify({ memory, target, typed: draft }));
    return () => keptDraft.set("");
  }, [draft]);

  async function write() {
    const fields = { ...argumentsFor(draft, first), allow_secrets: isHarmless };
    if (memory) return change("edit", { id: memory.id, ...fields, unchanged_from: memory });
    const outcome = await change("remember", { ...fields, at: draft.at.trim() || null });
    if (route.get().view === "memories") amend({}, outcome.answer.id);
    return outcome;
  }
  function meet(theirs) {
    setDraft((mine) => rebased(mine, first, theirs));
    setMemory(theirs);
  }
  async function save(event) {
    event.preventDefault();
    if (isSaving) return;
    setSaving(true);
    setError(null);
    try {
      const outcome = await write();
      closeDialog();
      announce(memory ? "Saved." : "Remembered.", outcome);
    } catch (failure) {
      if (failure.isConflict) await call("show", { id: memory.id }).then(meet, setError);
      else setError(failure);
      setSaving(false);
    }
  }

  const mayClose = () => !isTouched || confirm("Discard what you typed?");
  function set(name, value) {
    setDraft((old) => ({ ...old, [name]: value }));
    setHarmless(false);
  }
  const action = hasConflict ? "Save mine over it" : memory ? "Save" : "Remember";
  return html`
    <${Dialog} title=${memory ? "Edit memory" : "New memory"} mayClose=${mayClose}>
      <form class="form" onSubmit=${save} onKeyDown=${submitOnCommandEnter}>
        <${Fields} draft=${draft} set=${set} isNew=${!memory} />
        ${hasConflict && html`<${Conflict} theirs=${memory} />`}
        ${error && html`<${Problem} error=${error} />`}
        ${error?.mayOverride && html`
          <label class="switch">
            <input type="checkbox" checked=${isHarmless} onChange=${() => setHarmless(!isHarmless)} />
            It is harmless: store it as it is
          </label>
        `}
        <footer>
          <span class="hint">Markdown works. Code that you name in backticks is linked.</span>
          <${Button} type="submit" look="primary" disabled=${isSaving}>${action}<//>
        </footer>
      </form>
    <//>
  `;
}

/** Their text is shown as it was typed, so that parts of it can be copied. */
const Conflict = ({ theirs }) => html`
  <div class="conflict" role="alert">
    <b>Not saved: this memory was changed while you were editing it.</b>
    <p class="hint">Your changes are still above, with both sides' tags. It now reads:</p>
    ${theirs.title && html`<h3>${theirs.title}</h3>`}
    <pre>${theirs.content}</pre>
    <p class="hint">
      ${[theirs.type, theirs.category, ...theirs.tags, theirs.updated_at && ago(theirs.updated_at)]
        .filter(Boolean)
        .join(" · ")}
    </p>
  </div>
`;
