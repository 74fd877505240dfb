import json

from support import write


def test_a_long_chain_of_diamond_and_cyclic_extends_ends(shop, project):
    chain = {f"tsconfig.{n}.json": {"extends": [f"./tsconfig.{n + 1}.json"] * 2} for n in range(40)}
    chain["tsconfig.json"] = {"extends": "./tsconfig.0.json"}
    chain["tsconfig.40.json"] = {
        "extends": "./tsconfig.json",
        "compilerOptions": {"paths": {"@/*": ["./lib/*"]}},
    }
    write(shop, {path: json.dumps(config) for path, config in chain.items()})
    write(shop, {"lib/a.ts": "export function a() {}", "b.ts": 'import { a } from "@/a"; a();'})
    memory = project.remember("Slow.", at="lib/a.ts::a")
    assert [found.id for found in project.recall(file="b.ts")] == [memory.id]


def test_a_tsconfig_extends_a_file_of_any_name_and_edits_to_that_count(shop, project):
    def base(folder):
        return json.dumps({"compilerOptions": {"paths": {"~/*": [f"../{folder}/*"]}}})

    write(
        shop,
        {
            "presets/package.json": '{"name": "@shop/presets"}',
            "presets/web.json": '{"extends": "./base"}',
            "presets/base.json": base("nowhere"),
            "tsconfig.json": '{"extends": "@shop/presets/web.json"}',
            "lib/nav.ts": "export function go() {}",
            "page.ts": 'import { go } from "~/nav"; function open() { go() }',
        },
    )
    calls = "MATCH (a:Function)-[:CALLS]->(:Function {function_name: 'go'}) RETURN a.function_name"
    assert project.query(calls) == []
    write(shop, {"presets/base.json": base("lib")})
    assert project.query(calls) == [{"a.function_name": "open"}]
