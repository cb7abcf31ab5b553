"""A request's options as a questionary list."""

import json
import sys

import questionary

with open(sys.argv[1]) as file:
    request = json.load(file)
request = request.get("questions", [request])[0]
print(questionary.select(request["question"], [option["label"] for option in request["options"]]).ask())
