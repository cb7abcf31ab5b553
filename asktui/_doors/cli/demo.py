"""The request behind `asktui demo`."""

_SQLITE = """\
### One file

```python
import sqlite3

db = sqlite3.connect("orders.db")
db.execute("PRAGMA journal_mode = WAL")
```

| Writers | Set-up | Backup |
|---|---|---|
| one at a time | none | copy the file |
"""
_POSTGRES = """\
### Schema

```sql
CREATE TABLE orders (
  id     bigserial PRIMARY KEY,
  total  numeric NOT NULL,
  placed timestamptz DEFAULT now()
);
```

- **Many** writers at once
- One more service to run
"""
_REDIS = """\
### In memory

┌─────┐     ┌───────┐     ┌──────┐
│ api │ ──> │ redis │ ──> │ dump │
└─────┘     └───────┘     └──────┘

```diff
-orders.save(order)
+redis.hset(order.key, mapping=fields)
```

> A crash loses the last second of orders.
"""

DEMO = {
    "title": "Plan the order service",
    "questions": [
        {
            "id": "storage",
            "header": "Storage",
            "question": "Where should the orders live?",
            "context": "The preview follows the cursor. Enter or a digit picks.",
            "recommended": 0,
            "options": [
                {"label": "SQLite", "description": "One file, nothing to run.", "preview": _SQLITE},
                {"label": "PostgreSQL", "description": "A server, many writers.", "preview": _POSTGRES},
                {"label": "Redis", "description": "Fast, and forgetful.", "preview": _REDIS},
            ],
        },
        {
            "id": "deploy",
            "header": "Deploy",
            "question": "Where should it ship?",
            "context": "Tick as many as you like, type entries of your own, or add a note.",
            "multi": True,
            "options": [
                {"label": "staging", "description": "On every merge."},
                {"label": "prod", "description": "Needs a second approval."},
                {"label": "edge", "description": "Read-only copies, near the customers."},
            ],
        },
        {
            "id": "name",
            "header": "Name",
            "question": "What should the service be called?",
            "context": "A question with no options takes free text.",
            "placeholder": "orders-api",
        },
    ],
}
