"""Works out what calls reach, for any language that is lowered to a small common form.

One example, from source line to edge:

    from shop import Cart           # in checkout.py

    def pay():
        cart = Cart()
        cart.total()

1. The language's `extract` walks the syntax tree and drives a `builder.Builder`. What comes out
   (`ir`) depends on this file alone, and has no local variables left:

       2  Imported("shop:Cart")          the file binds `Cart` to this
       3  Name(scope="", name="Cart")
       4  Call(callee=3)                 made by `pay`, on line 4
       5  Member(owner=4, name="total")  `cart` has become 4
       6  Call(callee=5)                 made by `pay`, on line 5

2. The language's `resolve` hands a subclass of `rules.Rules` to `project.resolve`, which asks of
   each call what its callee holds. `evaluator` answers with `values`:

       3 and 2  CLASS  shop.py Cart        `names` finds the binding, and the rules the module
       4        OBJECT shop.py Cart        `calls`: calling a class makes an object
       5        METHOD shop.py Cart.total  `members` searches the ancestors that `classes` lists

3. `uses` writes the edge: `pay` CALLS `Cart.total`. It is `inferred`, since it took a type.

4. To find the method, checkout.py asked shop.py what `Cart` declares. `memo` keeps the answer,
   whatever the order of questions, and `ledger` keeps who asked. After an edit to shop.py,
   checkout.py is resolved again only if an answer that it read has changed.

Had `cart` been an untyped parameter, `flows` would have carried it there from the callers. Had a
framework made it, `indexer.frameworks` would have been asked.

Extraction imports only `ir` and `builder`, so this module must import nothing.
"""
