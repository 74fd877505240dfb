#!/bin/bash
# Prints what Roslyn resolves each call to: csharp_calls.sh DOTNET_ROOT FOLDER > calls.jsonl
# It takes the compiler from the .NET SDK, and so needs no packages.
set -eu
roslyn=$(echo "$1"/sdk/*/Roslyn/bincore)
libraries=("$1"/packs/*.App.Ref/*/ref/*/*.dll)
built=$(mktemp -d)
trap 'rm -r "$built"' EXIT
cp "$roslyn"/Microsoft.CodeAnalysis{,.CSharp}.dll "$built"
references=("${libraries[@]}" "$built"/*.dll)
"$1/dotnet" "$roslyn/csc.dll" -nologo -out:"$built/calls.dll" "${references[@]/#/-r:}" \
    "$(dirname "$0")/CSharpCalls.cs" >&2
"$1/dotnet" exec --runtimeconfig "$roslyn/csc.runtimeconfig.json" "$built/calls.dll" "$2" "${libraries[@]}"
