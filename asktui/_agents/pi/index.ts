// Gives pi the tool `ask`. asktui holds every rule of the dialog; this only carries messages.

import { readFile } from "node:fs/promises";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { type Job, type Result, failed, installation, requestSchema } from "./asktui.ts";
import { askThroughMenus } from "./menus.ts";
import { fallbackVariables, settingFlags } from "./settings.ts";
import { askOnTerminal } from "./terminal.ts";

const TOOL = "ask";
const ASK = ["ask", "--transcript-field"];
const NEVER_SHOWN =
	"The question was never shown: pi is running with no user to ask. " +
	"Go on with your best judgement and say what you assumed, or ask in your reply.";

export default function (pi: ExtensionAPI) {
	const closing = new AbortController();
	pi.on("session_shutdown", () => closing.abort());

	function run(ctx: ExtensionContext, args: string[], request?: unknown, signal?: AbortSignal) {
		const signals = signal ? [signal, closing.signal] : [closing.signal];
		const job: Job = {
			args: [...args, ...settingFlags(pi.getFlag("ask-timeout"), pi.getFlag("ask-notify"))],
			request,
			cwd: ctx.cwd,
			variables: fallbackVariables(getAgentDir(), (fault) => ctx.ui.notify(fault, "warning")),
			signal: AbortSignal.any(signals),
		};
		return ctx.mode === "tui" ? askOnTerminal(ctx.ui, job) : askThroughMenus(ctx.ui, job);
	}

	function registerTool(schema: object) {
		pi.registerTool({
			name: TOOL,
			label: "Ask",
			description: installation().description.join("\n"),
			promptSnippet: "Ask the user to choose between options, or for text, and wait for the answer",
			parameters: { ...schema, additionalProperties: true },
			exposure: "model-only",
			executionMode: "sequential",
			annotations: { readOnlyHint: true, openWorldHint: false },
			// pi would refuse spellings that asktui accepts. So it is given a stand-in to check,
			// and what the model really sent rides along as `sent`.
			prepareArguments: (sent) => ({ questions: [{ question: "?" }], sent }),
			async execute(_id, params, signal, _onUpdate, ctx) {
				const request = (params as { sent: unknown }).sent ?? {};
				const result = await run(ctx, ASK, request, signal);
				if (result.status === "cancelled") ctx.abort();
				return {
					content: [{ type: "text", text: result.text }, ...(await imagesOf(result))],
					details: { status: result.status, transcript: summary(result), comments: result.comments },
					isError: failed(result),
				};
			},
			renderCall: (_args, theme) => new Text(theme.fg("toolTitle", theme.bold(TOOL)), 0, 0),
			renderResult(result, _options, theme, context) {
				// A call that pi itself turned down has no details.
				const fromPi = result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
				const details = result.details as { transcript?: string } | undefined;
				const text = details?.transcript ?? fromPi;
				return new Text(theme.fg(context.isError ? "error" : "toolOutput", text), 0, 0);
			},
		});
	}

	pi.on("session_start", async (_event, ctx) => {
		if (!ctx.hasUI) return;
		try {
			registerTool(await requestSchema());
		} catch (error) {
			ctx.ui.notify(`asktui did not start (${error}). Run \`asktui setup pi\` again.`, "error");
		}
	});

	// A resumed session can teach the model a tool that it is not offered now.
	pi.on("message_end", ({ message }, ctx) => {
		if (ctx.hasUI || message.role !== "toolResult" || message.toolName !== TOOL) return;
		if (pi.getActiveTools().includes(TOOL)) return; // Another extension's.
		return { message: { ...message, content: [{ type: "text", text: NEVER_SHOWN }] } };
	});

	pi.registerFlag("ask-timeout", { type: "string", description: "Idle seconds before ask picks; 0 is off" });
	pi.registerFlag("ask-notify", { type: "boolean", description: "Send a desktop notification when asking" });

	function registerCommand(args: string[], description: string, report: (result: Result) => string) {
		pi.registerCommand(`ask-${args[0]}`, {
			description,
			async handler(_args, ctx) {
				if (!ctx.hasUI) return;
				const result = await run(ctx, args);
				ctx.ui.notify(report(result), failed(result) ? "error" : "info");
			},
		});
	}
	registerCommand(["demo", "--transcript-field"], "Take a tour of the question dialog", summary);
	registerCommand(["configure"], "Edit the question dialog's settings", (result) => result.text);
}

/** One that cannot be read must not cost the answer, whose text still names it. */
async function imagesOf(result: Result) {
	const reading = (result.attachments ?? []).map(async ({ path, mimeType }) => ({
		type: "image" as const,
		data: await readFile(path, "base64"),
		mimeType,
	}));
	const outcomes = await Promise.allSettled(reading);
	return outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
}

/** `text` can hold a secret, so it is drawn only when there is no answer in it. */
function summary(result: Result): string {
	if (failed(result)) return result.text;
	return result.transcript ?? result.status;
}
