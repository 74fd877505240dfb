"""TypeScript and JavaScript, and the components of Vue and Svelte."""

from codemem.indexer.family import Dialect, Family, KnownFramework

_TOOLS = ("babel", "craco", "nuxt", "rollup", "rspack", "svelte", "vite", "vitest", "vue")
BUNDLER_CONFIGS = ("webpack.*[jt]s", *(f"{tool}.config.*[jt]s" for tool in _TOOLS))

FAMILY = Family(
    "node",
    __name__,
    dialects=[
        Dialect(
            "typescript",
            "typescript:LANGUAGE",
            (".ts", ".mts", ".cts"),
            interpreters=("bun", "deno", "ts-node", "tsx"),
        ),
        Dialect("typescript", "typescript:TSX", (".tsx",)),
        Dialect(
            "javascript",
            "typescript:TSX",
            (".js", ".jsx", ".mjs", ".cjs", ".es6"),
            interpreters=("node", "nodejs", "zx"),
        ),
        Dialect("vue", "components:VUE", (".vue",), is_embedded=True),
        Dialect("svelte", "components:SVELTE", (".svelte",), is_embedded=True),
    ],
    manifests=("package.json", "tsconfig*.json", "jsconfig*.json", *BUNDLER_CONFIGS),
    frameworks=[
        KnownFramework(".angular", "@angular/core"),
        KnownFramework(
            ".node_routers",
            "express|hono|@hono|koa|@koa|koa-router|fastify|@fastify",
            calls=r"express|\w*Hono|[Kk]oa|[Ff]astify|\w*Router|route|basePath|register"
            "|get|post|put|patch|del|delete|head|options|all|on|use",
            types="I?Router|Express|Application|Hono|Koa|FastifyInstance",
        ),
        KnownFramework(".hono_client", "hono"),
        KnownFramework(".trpc", "@trpc", calls="query|mutation|subscription"),
        KnownFramework(".graphql", r"[^.\n]*(?:graphql|apollo|urql|mercurius|relay)[\w-]*"),
        KnownFramework(".nestjs", "@nestjs/common"),
        KnownFramework(".nextjs", "next"),
        KnownFramework(".node_clients", ".*"),
        KnownFramework(".zustand", "zustand"),
    ],
    lacks=(),
)
