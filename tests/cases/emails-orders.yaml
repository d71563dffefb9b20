# Model-labelled. Each entry under `wrong` makes a wrong draft of the right one: [this, becomes this, its status].
- id: order
  must_state: [order.id, order.delivery_date, tracking_url]
  facts:
    customer_name: José Álvarez
    email: jose.alvarez@correo.example
    order: {id: A-558201, order_date: "3 March 2027", delivery_date: "2027-03-09T10:00:00Z", tracking_number: 1Z999AA10123456784, address: "48 Orchard Road, Springfield, IL 62704"}
    tracking_url: "https://track.example.org/t?n=1Z999AA10123456784&lang=en"
    card_last4: "4242"
  drafts:
    - right: |
        Subject: Your order A-558201 is on its way

        Hi Jose,

        Thanks for your order, placed on March 3. It should arrive on Tuesday, March 9 at 48 Orchard Rd, Springfield, IL 62704.
        Tracking number: 1Z 999 AA1 01 2345 6784
        https://track.example.org/t?n=1Z999AA10123456784&lang=en

        We charged your card ending in 4242 (XXXX XXXX XXXX 4242). We will never ask for your password.
      wrong:
        - ["on Tuesday, March 9", "on Wednesday, March 3"]
        - [placed on March 3, placed on March 9]
        - [A-558201, A-558210]
        - [2345 6784, 2345 6785, unverified]
        - [48 Orchard, 84 Orchard]
        - [Orchard Rd, Garden Street, unverified]
        - [ending in 4242, ending in 4422, unverified]
        - [XXXX XXXX XXXX 4242, "4242424242424242"]
        - [Hi Jose, Hi Maria, unverified]
    - right: |
        Hola José:

        Tu pedido n.º A-558201 llegará el martes, 9 de marzo. Síguelo <a href="https://track.example.org/t?n=1Z999AA10123456784&amp;lang=en">aquí</a>.<br>
        ¡Gracias!
      wrong:
        - [martes, lunes]
        - ["martes, 9 de marzo", "3 de marzo"]
        - [Hola José, "Hola {{ nombre }}"]
