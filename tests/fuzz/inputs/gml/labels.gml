graph [
 directed 1
 node [ id 0 label "a &amp; b" graphics [ x 1.5 y -2 ] ]
 node [ id 1 label "&#99;" ]
 edge [ source 0 target 1 ]
]
