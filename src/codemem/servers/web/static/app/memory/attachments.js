// A memory's pictures and logs. A picture is only ever an <img>, and a log only ever text.
import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { call, change } from "../api.js";
import { Button, Icon, Pending, Problem } from "../ui/basics.js";
import { toastError } from "../ui/toast.js";
import { Action, announce } from "./actions.js";
import { isEditable } from "./card.js";

const LARGEST = 5_000_000;

export function Attachments({ memory }) {
  const mayEdit = isEditable(memory);
  if (!mayEdit && !memory.attachments.length) return null;
  return html`
    <section class="attachments">
      <h3>Attachments</h3>
      ${memory.attachments.map(
        (each) => html`<${Figure} key=${`${memory.id}/${each.name}`} memory=${memory} ...${each} />`,
      )}
      ${mayEdit && html`<${Adder} key=${memory.id} memory=${memory} />`}
    </section>
  `;
}

function Figure({ memory, name, size, path }) {
  const detach = () =>
    change("detach", { id: memory.id, name }).then(
      (outcome) => announce("Attachment removed.", outcome),
      toastError,
    );
  return html`
    <figure>
      <figcaption>
        <${Icon} name="File" />
        <b class="clip" title=${path}>${name}</b>
        <small>${size === null ? "Its file is missing" : `${Math.ceil(size / 1000)} kB`}</small>
        <span class="spacer" />
        ${isEditable(memory) && html`
          <${Action}
            memory=${memory}
            icon="X"
            label=${`Remove ${name}`}
            look="quiet small"
            onClick=${detach}
          />
        `}
      </figcaption>
      ${size !== null && html`<${Content} key=${`${path} ${size}`} id=${memory.id} name=${name} />`}
    </figure>
  `;
}

/** It is asked for once, since it may be large and other content gets another path. */
function Content({ id, name }) {
  const [{ file, error }, setAnswer] = useState({});
  useEffect(() => {
    call("attachment", { id, name }).then(
      (file) => setAnswer({ file }),
      (error) => setAnswer({ error }),
    );
  }, []);
  if (!file) return html`<${Pending} error=${error} />`;
  if (!file.base64) return html`<pre tabindex="0" aria-label=${name}>${file.text}</pre>`;
  return html`<img alt=${name} src=${`data:${file.type};base64,${file.base64}`} />`;
}

function Adder({ memory }) {
  const chooser = useRef();
  const [refused, setRefused] = useState();
  async function attach(chosen, isHarmless = false) {
    if (!chosen.length) return;
    setRefused(null);
    try {
      const files = await Promise.all(chosen.map(encoded));
      const args = { id: memory.id, files, allow_secrets: isHarmless };
      announce("Attached.", await change("attach", args));
    } catch (error) {
      setRefused({ chosen, error });
    }
  }
  function take({ target }) {
    attach([...target.files]);
    target.value = ""; // So that the same file can be chosen again.
  }
  return html`
    <div
      class="adder"
      onDragOver=${(event) => event.preventDefault()}
      onDrop=${(event) => (event.preventDefault(), attach([...event.dataTransfer.files]))}
    >
      <input ref=${chooser} type="file" multiple hidden onChange=${take} />
      <${Button} icon="Plus" onClick=${() => chooser.current.click()}>Attach<//>
      <span class="hint">Or drop here a picture of up to 5 MB, or a log of up to 1 MB.</span>
    </div>
    ${refused && html`<${Problem} error=${refused.error} />`}
    ${refused?.error.mayOverride && html`
      <${Button} onClick=${() => attach(refused.chosen, true)}>It is harmless: attach it as it is<//>
    `}
  `;
}

/** One byte over the limit is enough for the server to refuse a file. */
const encoded = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file.slice(0, LARGEST + 1));
  });
