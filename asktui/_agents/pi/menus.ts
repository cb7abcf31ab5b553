// Shows asktui's menus with the widgets that pi has in RPC mode.

import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { type Job, type Prompt, type Reply, type Result, runAsktui } from "./asktui.ts";
import { rowStrings, titleString } from "./markdown.ts";

type Widgets = Pick<ExtensionUIContext, "select" | "input" | "editor">;
type Limits = { signal: AbortSignal; timeout?: number };

const TIMER_SLACK_MS = 50;

export function askThroughMenus(ui: Widgets, job: Job): Promise<Result> {
	return runAsktui(job, (prompt, ended) => show(ui, prompt, ended));
}

export async function show(ui: Widgets, prompt: Prompt, signal: AbortSignal): Promise<Reply | undefined> {
	// The front end is not told of an abort: only a timeout makes it take the widget down.
	const timeout = prompt.seconds === undefined ? undefined : Math.max(1, Math.round(prompt.seconds * 1000));
	const shownAt = performance.now();
	const reply = await replyFromWidget(ui, prompt, { signal, timeout });
	if (reply) return reply;
	// A widget that ran out of time looks like a cancel, but what happens at zero is asktui's to say.
	const ranOut = timeout !== undefined && performance.now() - shownAt >= timeout - TIMER_SLACK_MS;
	return ranOut ? undefined : { cancel: true };
}

/** Gives none if the widget closed without an answer. */
async function replyFromWidget(ui: Widgets, prompt: Prompt, limits: Limits): Promise<Reply | undefined> {
	const title = titleString(prompt);
	if (prompt.prompt === "select") {
		const strings = rowStrings(prompt.rows, prompt.multi);
		const picked = await ui.select(title, strings, limits);
		return picked === undefined ? undefined : { row: strings.indexOf(picked) };
	}
	let text: string | undefined;
	if (prompt.text && !prompt.secret) {
		text = await ui.editor(title, prompt.text); // Only the editor can start from earlier text.
	} else {
		text = await ui.input(title, prompt.placeholder || undefined, limits);
	}
	return text === undefined ? undefined : { text };
}
