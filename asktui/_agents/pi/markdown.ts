// Turns a menu into strings for front ends that render each one as Markdown.

import type { Prompt, Row } from "./asktui.ts";

const ACTION_STYLES: Record<string, (text: string) => string> = {
	other: (text) => `✎ ${text}`,
	note: (text) => `✐ ${text}`,
	done: (text) => `✔ **${text}**`,
	submit: (text) => `✔ **${text}**`,
	clear: (text) => `⌫ *${text}*`,
	back: (text) => `← ${text}`,
	chat: (text) => `… ${text}`,
	cancel: (text) => `✖ ~~${text}~~`,
};

/** The reply is the picked string, so no two may be equal. */
export function rowStrings(rows: Row[], ticks = false): string[] {
	const taken = new Set<string>();
	return rows.map((row) => {
		const plain = rowString(row, ticks);
		let unique = plain;
		for (let copy = 2; taken.has(unique); copy++) unique = `${plain} (${copy})`;
		taken.add(unique);
		return unique;
	});
}

export function titleString(prompt: Prompt): string {
	const paragraphs = [prompt.error && `⚠ ${prompt.error}`, prompt.title];
	if (prompt.prompt === "input" && prompt.secret) paragraphs.push("⚠ This field may show what you type.");
	const rows = prompt.prompt === "select" ? prompt.rows : [];
	// Previews go here, so that each row stays small enough to tap.
	const previews = rows.flatMap((row) => (row.preview ? [literalLines(row.text), fenced(row.preview)] : []));
	return [...paragraphs.flatMap((text) => (text ? [literalLines(text)] : [])), ...previews].join("\n\n");
}

function rowString(row: Row, ticks: boolean): string {
	const text = literal(oneLine(row.text));
	if (row.kind === "entry") return `${mark(row, ticks)} ✎ ${codeSpan(oneLine(row.text))}`;
	if (row.kind !== "option") return ACTION_STYLES[row.kind]?.(text) ?? `› ${text}`;
	return `${mark(row, ticks)} ${text}${row.description ? ` — ${literal(oneLine(row.description))}` : ""}`;
}

function mark(row: Row, ticks: boolean): string {
	if (ticks) return row.selected ? "☑" : "☐";
	return row.selected ? "●" : "○";
}

function oneLine(text: string): string {
	return text.trim().replace(/\s*\n\s*/g, " ↵ ");
}

/** Escapes no more than it must, since some front ends show the string as it is. */
function literal(text: string): string {
	return text.replace(/[\\`*_[\]<>&~|$@]|:(?=\/\/)|(?<=\bwww)\./gi, "\\$&");
}

function literalLines(text: string): string {
	return text
		.trim()
		.split("\n")
		.map((line) =>
			literal(line)
				.replace(/^\s+/, (indent) => "\u00a0".repeat(indent.length))
				.replace(/^[#+=:-]|(?<=^\d+)[.)]/, "\\$&"),
		)
		.join("  \n");
}

function backticksAround(text: string, atLeast: number): string {
	const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
	return "`".repeat(Math.max(atLeast, longest + 1));
}

function codeSpan(text: string): string {
	const quote = backticksAround(text, 1);
	return quote.length === 1 ? `${quote}${text}${quote}` : `${quote} ${text} ${quote}`;
}

function fenced(text: string): string {
	const fence = backticksAround(text, 3);
	return `${fence}\n${text}\n${fence}`;
}
