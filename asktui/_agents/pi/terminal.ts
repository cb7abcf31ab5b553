// Lends pi's terminal to the dialog.

import type { ExtensionUIContext } from "@earendil-works/pi-coding-agent";
import { type Job, type Result, runAsktui } from "./asktui.ts";

export function askOnTerminal(ui: ExtensionUIContext, job: Job): Promise<Result> {
	return ui.custom<Result>(async (tui, _theme, _keybindings, done) => {
		// Until the dialog takes raw mode, Ctrl+C is a signal, which would end pi along with it.
		const survive = () => {};
		process.on("SIGINT", survive);
		tui.stop();
		try {
			done(await runAsktui(job));
		} finally {
			tui.start();
			tui.requestRender(true);
			process.off("SIGINT", survive);
		}
		// pi expects a component, though by now there is nothing left to draw.
		return { render: () => [], invalidate() {} };
	});
}
