// Shows asktui's menus with the widgets that pi has in RPC mode.

import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { type Job, type Prompt, type Reply, type Result, runAsktui } from "./asktui.ts";
import { rowStrings, titleString } from "./markdown.ts";

type Widgets = Pick<ExtensionUIContext, "select" | "input" | "editor">;

const TIMER_SLACK_MS = 50;

export function askThroughMenus(ui: Widgets, job: Job): Promise<Result> {
	return runAsktui(job, (prompt, ended) => show(ui, prompt, ended));
}

export async function show(ui: Widgets, prompt: Prompt, signal: AbortSignal): Promise<Reply | undefined> {
	const title = titleString(prompt);
	// The front end is not told of an abort: only a timeout makes it take the widget down.
	const timeout = prompt.seconds === undefined ? undefined : Math.max(1, Math.round(prompt.seconds * 1000));
	const shownAt = performance.now();

	if (prompt.prompt === "select") {
		const strings = rowStrings(prompt.rows, prompt.multi);
		const picked = await ui.select(title, strings, { signal, timeout });
		if (picked !== undefined) return { row: strings.indexOf(picked) };
	} else {
		// Only the editor can start from earlier text.
		const text = await (prompt.text && !prompt.secret
			? ui.editor(title, prompt.text)
			: ui.input(title, prompt.placeholder || undefined, { signal, timeout }));
		if (text !== undefined) return { text };
	}
	// A widget that ran out of time looks like a cancel, but what happens at zero is asktui's to say.
	const ranOut = timeout !== undefined && performance.now() - shownAt >= timeout - TIMER_SLACK_MS;
	return ranOut ? undefined : { cancel: true };
}
