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

// Markup anywhere in a line, and the `:` of "://" and the `.` of "www.", which would make a link.
const INLINE_MARKUP = /[\\`*_[\]<>&~|$@]|:(?=\/\/)|(?<=\bwww)\./gi;
// What makes a line a heading, a list item or a table's rule: its first character, or the `.` of "1.".
const BLOCK_MARKUP = /^[#+=:-]|(?<=^\d+)[.)]/;
const WITH_BACKSLASH = "\\$&";
const NO_BREAK_SPACE = "\u00a0";
const HARD_LINE_BREAK = "  \n";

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
	const paragraphs: string[] = [];
	if (prompt.error) paragraphs.push(literalLines(`⚠ ${prompt.error}`));
	if (prompt.title) paragraphs.push(literalLines(prompt.title));
	if (prompt.prompt === "input" && prompt.secret) paragraphs.push("⚠ This field may show what you type.");
	if (prompt.prompt === "select") {
		// Previews go here, so that each row stays small enough to tap.
		for (const row of prompt.rows) {
			if (row.preview) paragraphs.push(literalLines(row.text), fenced(row.preview));
		}
	}
	return paragraphs.join("\n\n");
}

function rowString(row: Row, ticks: boolean): string {
	if (row.kind === "entry") return `${mark(row, ticks)} ✎ ${codeSpan(oneLine(row.text))}`;
	const text = literal(oneLine(row.text));
	if (row.kind === "option") {
		const option = `${mark(row, ticks)} ${text}`;
		if (!row.description) return option;
		return `${option} — ${literal(oneLine(row.description))}`;
	}
	const style = ACTION_STYLES[row.kind];
	return style ? style(text) : `› ${text}`;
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
	return text.replace(INLINE_MARKUP, WITH_BACKSLASH);
}

function literalLines(text: string): string {
	return text.trim().split("\n").map(literalLine).join(HARD_LINE_BREAK);
}

function literalLine(line: string): string {
	// Markdown would drop an indent of spaces, or take it for code.
	const indented = literal(line).replace(/^\s+/, (indent) => NO_BREAK_SPACE.repeat(indent.length));
	return indented.replace(BLOCK_MARKUP, WITH_BACKSLASH);
}

/** More than any run of them in the text, which therefore cannot close the quote. */
function backticksAround(text: string, atLeast: number): string {
	let count = atLeast;
	for (const run of text.match(/`+/g) ?? []) count = Math.max(count, run.length + 1);
	return "`".repeat(count);
}

function codeSpan(text: string): string {
	const quote = backticksAround(text, 1);
	// The spaces keep a backtick at either end of the text apart from the quote.
	if (text.includes("`")) return `${quote} ${text} ${quote}`;
	return `${quote}${text}${quote}`;
}

function fenced(text: string): string {
	const fence = backticksAround(text, 3);
	return `${fence}\n${text}\n${fence}`;
}
