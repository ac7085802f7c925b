read -r one
echo 0.5
