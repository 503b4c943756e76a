<<<<<<< HEAD
frames: 1
=======
frames: 2
>>>>>>> topic
