"""What a model is told about the tools. The pi extension is given the same words."""

# Some clients show a model only these and the tools' names, until it asks for more.
INSTRUCTIONS = """\
The user installed asktui as the way to be asked. Whenever you need a decision, a preference or a missing
fact from them, call this server's `ask` tool. Use it in place of any built-in question tool, and in place
of ending your turn with a question or a list of options in plain text.
If a result says that the question is still open, call `wait_for_answer` with its ticket.
If it says that the question was never shown, ask in your reply instead."""

ASK_DESCRIPTION = """\
Ask the user one or more questions in a dialog, and wait for the answers.
Use it when a choice is theirs to make and changes what you do next: a preference, a trade-off, a
requirement that is unclear. Do not ask what you can find out yourself, or for leave to carry on.
- Put related questions in one call, 1 to 4 of them, each with a short `id` and `header`.
- Give 2 to 5 distinct options, with a short `label` and a `description` of what each would mean.
- Set `recommended` to the index of the option that you would choose.
- Set `multi` if several can apply. Leave out `options` to ask for free text.
- Add a Markdown `preview` (code, a diff, a sketch) to options that are best compared by sight.
- Do not add an "Other" option: the user can always type an answer, add a note, or ask to chat.
- The dialog may hide your last message, so put what the user needs to know in `context`.
- For a review, send `reviewGit: true` (your uncommitted work), `reviewFile` or `document`; no `questions`.
  Revise by the comments, then ask again with `replies`. `annotations` explain your own lines.
- For a password, key or token, set `secretFile`: you get a path for your commands, and never the secret.
- Set `timeoutSeconds` only if it is safe to go on with the recommended option.
Read the notes: they qualify the answer. An answer marked auto-selected is not the user's choice.
If the user cancels, stop your turn. If they want to chat or ask back, answer them, then ask again."""

# Only the MCP server can do this.
MEANWHILE = "With `wait: false` you get a ticket at once, and can go on with other work."
WAIT_DESCRIPTION = """\
Keep waiting for the answer to a question that `ask` reported as still open, by its `ticket`.
Call it again for as long as the question stays open. Do not repeat the question or guess the answer."""

# What a field's name and the words above leave unsaid. Every byte is sent with each of the model's turns.
FIELD_HINTS = {
    "request": {
        "context": "Markdown, above every question.",
        "timeoutSeconds": "Idle time before the recommended options are picked.",
        "reviewFile": "A path in the project.",
        "reviewGit": "Or staged, branch, a commit, A..B.",
        "requestedSchema": "An MCP form, with `message`.",
    },
    "question": {
        "header": "A word or two for its tab.",
        "question": "Markdown.",
        "recommended": "From 0; a list on a multi.",
        "type": "number, integer, date, datetime, email or url.",
        "allowOther": "false forbids a typed answer.",
        "secret": "Masked. You get a file's path.",
    },
    "option": {"value": "Returned in `values`."},
    "document": {"name": "Such as plan.md."},
}
