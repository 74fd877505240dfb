// The dialog that writes a memory or edits one. Whatever goes wrong, what was typed stays.
import { html, useLayoutEffect, useState } from "../../vendor/preact.js";
import { call, change } from "../api.js";
import { submitOnCommandEnter } from "../keys.js";
import { amend, route } from "../router.js";
import { Demands } from "../rules/demands.js";
import { keptDraft } from "../storage.js";
import { Button, Problem } from "../ui/basics.js";
import { closeDialog, Dialog, openDialog } from "../ui/dialog.js";
import { announce } from "./actions.js";
import { Conflict } from "./conflict.js";
import { argumentsFor, draftOf, rebased, touched } from "./draft.js";
import { Fields } from "./fields.js";
import { askAboutRivals } from "./rivals.js";
import { subjectInView, targetNow } from "./subject.js";

const openEditor = (props) => openDialog(html`<${Editor} ...${props} />`);
export const rememberAt = (subject) => openEditor({ subject });
export const editMemory = (memory) => openEditor({ memory });
export const newMemory = () => rememberAt(subjectInView());
export const reopenDraft = () => keptDraft.get() && openEditor(JSON.parse(keptDraft.get()));

/** By the second click of a double click, the button may have become one that overwrites. */
const ignoreSecondClick = (event) => event.detail > 1 && event.preventDefault();

/** `met` is another writer's version, which a save ran into before the page was reloaded. */
function Editor({ memory: opened, subject = {}, typed, met }) {
  const [theirs, setTheirs] = useState(met);
  const memory = theirs ?? opened;
  const first = draftOf(memory, subject.target);
  const [draft, setDraft] = useState(typed ?? first);
  const [error, setError] = useState();
  const [isHarmless, setHarmless] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const isTouched = Object.keys(touched(draft, first)).length > 0;
  useLayoutEffect(() => {
    const kept = { memory: opened, subject, typed: draft, met: theirs };
    if (isTouched) keptDraft.set(JSON.stringify(kept));
    return () => keptDraft.set("");
  }, [draft, theirs]);

  async function write() {
    const fields = { ...argumentsFor(draft, first), allow_secrets: isHarmless };
    if (memory) return change("edit", { id: memory.id, ...fields, unchanged_from: memory });
    const at = draft.at === first.at ? await targetNow(subject) : draft.at.trim();
    const outcome = await change("remember", { ...fields, at: at || null });
    if (route.get().view === "memories") amend({}, outcome.answer.id);
    return outcome;
  }
  function meet(other) {
    setDraft((mine) => rebased(mine, first, other));
    setTheirs(other);
  }
  async function save(event) {
    event.preventDefault();
    if (isSaving) return;
    setSaving(true);
    setError(null);
    try {
      const outcome = await write();
      keptDraft.set("");
      if (draft.text === first.text) closeDialog();
      else await askAboutRivals(outcome.answer);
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
  const action = theirs ? "Save mine over it" : memory ? "Save" : "Remember";
  return html`
    <${Dialog} title=${memory ? "Edit memory" : "New memory"} mayClose=${mayClose}>
      <form class="form" onSubmit=${save} onKeyDown=${submitOnCommandEnter}>
        ${memory?.rule && html`<${Demands} demands=${memory.rule.demands} />`}
        <${Fields} draft=${draft} set=${set} isNew=${!memory} />
        ${theirs && html`<${Conflict} ...${{ opened, theirs, draft }} />`}
        ${error && html`<${Problem} error=${error} />`}
        ${error?.mayOverride && html`
          <label class="switch">
            <input type="checkbox" checked=${isHarmless} onChange=${() => setHarmless(!isHarmless)} />
            It is harmless: store it as it is
          </label>
        `}
        <footer>
          <span class="hint">Markdown works. Code that you name in backticks is linked.</span>
          <${Button} type="submit" look="primary" disabled=${isSaving} onClick=${ignoreSecondClick}>
            ${action}
          <//>
        </footer>
      </form>
    <//>
  `;
}
