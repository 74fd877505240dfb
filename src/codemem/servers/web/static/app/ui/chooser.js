// A text box over a list of choices that the arrow keys walk through.
import { html, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";
import { useAnswer, useSettled } from "../api.js";
import { baseName, parentOf } from "../words.js";
import { keepInSight, KindIcon } from "./basics.js";

/** A hook: the code that matches what is being typed, and whether that answers all of it yet. */
export function useCodeChoices(typed, { byWords = true } = {}) {
  const text = useSettled(typed.trim());
  const asked = text.length > 1 ? { text, by_words: byWords } : null;
  const { data = [], error, isCurrent } = useAnswer("find", asked);
  const choices = data.map((place) => ({
    kind: place.kind,
    label: place.key ? place.name : baseName(place.path),
    detail: place.key ? place.path : parentOf(place.path),
    place,
  }));
  return { choices, error, isCurrent: isCurrent && text === typed.trim() };
}

/** Until the choices are `isCurrent`, Enter waits for those that answer what was typed. */
export function Chooser({ id, choices, isCurrent, onChoose, onType, ...attributes }) {
  const input = useRef();
  const [wanted, setActive] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const active = Math.min(wanted, choices.length - 1);
  useLayoutEffect(() => {
    if (!isEntered || !isCurrent) return;
    setEntered(false);
    if (choices.length) onChoose(choices[active]);
    else input.current.form?.requestSubmit();
  });
  function onKeyDown(event) {
    const step = choices.length && { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isPlain = !event.metaKey && !event.ctrlKey && !event.isComposing;
    if (!step && !(event.key === "Enter" && isPlain)) return;
    event.preventDefault();
    if (step) setActive((active + step + choices.length) % choices.length);
    else setEntered(true);
  }
  const option = (choice, index) => html`
    <li
      key=${`${choice.label} ${choice.detail} ${index}`}
      id=${`${id}-${index}`}
      role="option"
      aria-selected=${index === active}
      ref=${index === active ? keepInSight : null}
      onMouseMove=${() => setActive(index)}
      onClick=${(event) => (event.preventDefault(), onChoose(choice))}
    >
      <${KindIcon} kind=${choice.kind} />
      <span class="clip">${choice.label}</span>
      <small class="clip">${choice.detail}</small>
      ${choice.more}
    </li>
  `;
  return html`
    <div class="chooser">
      <input
        ref=${input}
        role="combobox"
        autocomplete="off"
        spellcheck=${false}
        aria-controls=${id}
        aria-expanded=${choices.length > 0}
        aria-activedescendant=${`${id}-${active}`}
        onKeyDown=${onKeyDown}
        onInput=${(event) => (setActive(0), setEntered(false), onType(event.target.value))}
        ...${attributes}
      />
      <ul
        id=${id}
        role="listbox"
        hidden=${!choices.length}
        onMouseDown=${(event) => event.preventDefault()}
      >
        ${choices.map(option)}
      </ul>
    </div>
  `;
}

/** A box for a target, which offers code by its name. Any target may be typed in full. */
export function TargetInput({ value, onChange, ...attributes }) {
  const [typed, setTyped] = useState("");
  const { choices, isCurrent } = useCodeChoices(typed, { byWords: false });
  return html`
    <${Chooser}
      id="targets"
      placeholder="A file, definition or key, or path:3-8"
      value=${value}
      choices=${typed ? choices : []}
      isCurrent=${isCurrent || !typed}
      onType=${(text) => (setTyped(text), onChange(text))}
      onChoose=${({ place }) => (setTyped(""), onChange(place.target))}
      onBlur=${() => setTyped("")}
      ...${attributes}
    />
  `;
}
