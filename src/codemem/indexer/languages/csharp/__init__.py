"""C#."""

from codemem.indexer.family import Dialect, Family, KnownFramework

FAMILY = Family(
    "csharp",
    __name__,
    dialects=[Dialect("csharp", "reading:LANGUAGE", (".cs", ".csx"), strings=('@""',))],
    manifests=(),
    frameworks=[
        KnownFramework(".aspnet.controllers", r"Microsoft\.AspNetCore\.Mvc"),
        KnownFramework(
            ".aspnet.minimal",
            r"Microsoft\.AspNetCore",
            calls="Map(?:Get|Post|Put|Patch|Delete|Methods|Group)?",
            types="IEndpointRouteBuilder|RouteGroupBuilder",
        ),
        KnownFramework(".aspnet.services", r"Microsoft\.(?:AspNetCore|Extensions)"),
        KnownFramework(".messages", "MediatR|Mediator"),
        KnownFramework(".dotnet_clients", r"System\.Net\.Http|Microsoft\.AspNetCore"),
        KnownFramework(".declared_clients", "Refit"),
    ],
    lacks=("borders", "manifests", "registry"),
)
