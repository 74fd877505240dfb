"""The events of each coding agent that `codemem hook` answers, and that installers register."""

CLAUDE_CODE = "claude-code"  # The client that `codemem hook` assumes without `--client`.
CODEX = "codex"
COPILOT = "copilot"
CURSOR = "cursor"
GEMINI = "gemini"
OPENCODE = "opencode"

# What to tell a client to wait. A hook gives up by itself before this. Gemini CLI counts in ms.
TIMEOUT_SECONDS = 10

_AS_CLAUDE_CODE = ("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop", "SessionEnd")

# By client, each event with the matcher for its tools. An empty matcher is left out of the entry.
HOOK_EVENTS = {
    CLAUDE_CODE: {
        "SessionStart": "",
        "UserPromptSubmit": "",
        # The last is how Copilot, which runs these hooks too, names our tools.
        "PostToolUse": "Read|Edit|MultiEdit|Write|NotebookEdit|mcp__codemem__.*|codemem-.*",
        "Stop": "",
        "SessionEnd": "",
    },
    CODEX: {
        "SessionStart": "",
        "UserPromptSubmit": "",
        "PostToolUse": "Bash|apply_patch|mcp__codemem__.*",  # Codex reads files with its shell.
        "Stop": "",
        "SessionEnd": "",
    },
    COPILOT: dict.fromkeys(_AS_CLAUDE_CODE, ""),
    CURSOR: {
        "sessionStart": "",
        "beforeSubmitPrompt": "",
        "postToolUse": "Read|Write",
        "afterAgentResponse": "",
        "preCompact": "",
        "sessionEnd": "",
    },
    GEMINI: {
        "SessionStart": "",
        "BeforeAgent": "",
        "AfterTool": "read_file|write_file|replace|mcp_+codemem_.*",
        "AfterAgent": "",
        "SessionEnd": "",
    },
    OPENCODE: dict.fromkeys((*_AS_CLAUDE_CODE, "PreCompact"), ""),  # Our plugin sends them.
}

# The files and folders that a client puts into its context by itself.
LOADED_BY_CLIENT = {
    CLAUDE_CODE: ("CLAUDE.md", "CLAUDE.local.md", ".claude/"),
    CODEX: ("AGENTS.md", "AGENTS.override.md"),
    COPILOT: ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"),
    CURSOR: ("AGENTS.md", "CLAUDE.md", ".cursor/rules/"),
    GEMINI: ("GEMINI.md",),
    OPENCODE: ("AGENTS.md",),
}
