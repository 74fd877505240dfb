// Written by `codemem setup`. Remove this line to keep your own edits.
// OpenCode has plugins in the place of hooks. This one passes its events to `codemem hook`.
import { execFile } from "node:child_process";

const [program, ...start] = ["codemem"];

export const Codemem = async ({ directory }) => {
  const answers = new Map(); // The last of each conversation that has begun.
  let queue = Promise.resolve();

  // Whatever goes wrong, such as codemem not being installed, nothing is added.
  const run = (session, name, fields) =>
    new Promise((resolve) => {
      const options = { cwd: directory, timeout: 10_000, windowsHide: true };
      const child = execFile(program, [...start, "hook", "--client", "opencode"], options, (error, out) =>
        resolve(error ? "" : out),
      );
      child.stdin.on("error", () => {});
      child.stdin.end(JSON.stringify({ hook_event_name: name, session_id: session, cwd: directory, ...fields }));
    })
      .then((out) => (out ? JSON.parse(out).hookSpecificOutput.additionalContext : ""))
      .catch(() => "");
  const tell = (session, name, fields) => (queue = queue.then(() => run(session, name, fields)));

  return {
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const opening = answers.has(sessionID) ? "" : await tell(sessionID, "SessionStart");
      answers.set(sessionID, "");
      const prompt = typed.map((part) => part.text).join("\n");
      const text = [opening, await tell(sessionID, "UserPromptSubmit", { prompt })].join("\n\n").trim();
      const last = parts.at(-1);
      if (text && last) {
        parts.push({ id: `${last.id}c`, sessionID, messageID: last.messageID, type: "text", text, synthetic: true });
      }
    },
    "tool.execute.after": async ({ sessionID, tool, args }, result) => {
      const response = tool.startsWith("codemem") ? result : null;
      const text = await tell(sessionID, "PostToolUse", { tool_name: tool, tool_input: args, tool_response: response });
      if (text) result.output += `\n\n${text}`;
    },
    "experimental.text.complete": async ({ sessionID }, { text }) => {
      answers.set(sessionID, text);
    },
    event: async ({ event: { type, properties } }) => {
      const session = properties?.sessionID;
      if (type === "session.idle") await tell(session, "Stop", { last_assistant_message: answers.get(session) });
      if (type === "session.compacted") await tell(session, "PreCompact");
    },
    dispose: async () => {
      for (const session of answers.keys()) await tell(session, "SessionEnd");
    },
  };
};
