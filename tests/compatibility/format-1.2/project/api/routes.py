from fastapi import APIRouter

from auth import require_member

router = APIRouter()


@router.get("/parcels")
def parcels(user):
    require_member(user)


@router.get("/labels")
def labels(user):
    require_member(user)


@router.get("/depots")
def depots(user):
    require_member(user)


@router.get("/couriers")
def couriers(user):
    require_member(user)


@router.get("/claims")
def claims(user):
    require_member(user)


@router.get("/bills")
def bills(user):
    require_member(user)
